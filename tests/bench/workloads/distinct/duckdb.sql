COPY (SELECT DISTINCT account, region
FROM read_csv('tickets.csv', header=true, auto_detect=false, timestampformat='%d.%m.%Y %H:%M:%S',
  columns={id:'BIGINT', opened:'TIMESTAMP', region:'VARCHAR', team:'VARCHAR', account:'INT', amount:'DECIMAL(9,2)', minutes:'VARCHAR'})) TO 'out/once.csv';
