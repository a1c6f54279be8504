CREATE TEMP TABLE t AS SELECT id, TRY_CAST(minutes AS INT) AS minutes
FROM read_csv('tickets.csv', header=true, auto_detect=false,
  columns={id:'BIGINT', opened:'VARCHAR', region:'VARCHAR', team:'VARCHAR', account:'VARCHAR', amount:'VARCHAR', minutes:'VARCHAR'});
COPY (FROM t WHERE minutes IS NOT NULL) TO 'out/tickets.csv';
COPY (SELECT rowid + 2 AS line FROM t WHERE minutes IS NULL) TO 'out/unread.csv';
