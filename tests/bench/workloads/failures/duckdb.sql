CREATE TEMP TABLE t AS SELECT id, minutes, TRY_CAST(minutes AS INT) * 60 AS seconds
FROM read_csv('tickets.csv', header=true, auto_detect=false, timestampformat='%d.%m.%Y %H:%M:%S',
  columns={id:'BIGINT', opened:'TIMESTAMP', region:'VARCHAR', team:'VARCHAR', account:'INT', amount:'DECIMAL(9,2)', minutes:'VARCHAR'});
COPY (SELECT id, seconds FROM t WHERE seconds IS NOT NULL) TO 'out/timed.csv';
COPY (SELECT id, minutes FROM t WHERE seconds IS NULL) TO 'out/untimed.csv';
