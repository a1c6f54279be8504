COPY (SELECT invoice, payer, list_sort(list({position: position, article: article, cents: cents})) AS lines
FROM read_csv('positions.csv', header=true, auto_detect=false,
  columns={invoice:'BIGINT', payer:'VARCHAR', position:'INT', article:'VARCHAR', cents:'INT'})
GROUP BY invoice, payer) TO 'out/invoices.jsonl' (FORMAT json);
