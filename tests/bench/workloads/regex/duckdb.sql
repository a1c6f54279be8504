COPY (SELECT id, lower(town) AS town, regexp_replace(request, 'session=[0-9a-f]+', 'session=x', 'g') AS request
FROM read_csv('requests.csv', header=true, auto_detect=false, columns={id:'BIGINT', town:'VARCHAR', request:'VARCHAR'})
WHERE regexp_full_match(request, '(GET|PUT) .*')) TO 'out/items.csv';
