COPY (SELECT id, sent, "to".town AS town, list_sum([p.grams for p in parcels])::BIGINT AS grams
FROM read_json('shipments.json', format='array',
  columns={id:'BIGINT', sent:'DATE', mode:'VARCHAR', "to":'STRUCT(town VARCHAR)', parcels:'STRUCT(grams INT)[]'})
WHERE mode != 'rail') TO 'out/weights.csv';
