COPY (SELECT id, tier, amount
FROM read_csv('tickets.csv', header=true, auto_detect=false, timestampformat='%d.%m.%Y %H:%M:%S',
  columns={id:'BIGINT', opened:'TIMESTAMP', region:'VARCHAR', team:'VARCHAR', account:'INT', amount:'DECIMAL(9,2)', minutes:'VARCHAR'})
LEFT JOIN read_csv('accounts.csv', header=true, auto_detect=false, columns={account:'INT', region:'VARCHAR', tier:'VARCHAR'})
USING (account, region)) TO 'out/tiers.csv';
