COPY (SELECT printf('INV-%08d', id) AS number, upper(left(region, 3)) || '/' || account AS payer,
  replace(round(amount * 1.196, 2)::VARCHAR, '.', ',') || ' EUR' AS total
FROM read_csv('tickets.csv', header=true, auto_detect=false,
  columns={id:'BIGINT', opened:'VARCHAR', region:'VARCHAR', team:'VARCHAR', account:'INT', amount:'DECIMAL(9,2)', minutes:'VARCHAR'})) TO 'out/invoices.csv' (DELIMITER ';');
