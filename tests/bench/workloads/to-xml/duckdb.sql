-- DuckDB has no XML writer, so the lines are put together as text.
CREATE MACRO tag(name, value) AS '<' || name || '>' || value || '</' || name || '>';
CREATE MACRO escaped(text) AS replace(replace(replace(text, '&', '&amp;'), '<', '&lt;'), '>', '&gt;');
COPY (SELECT unnest(['<?xml version="1.0" encoding="UTF-8"?>', '<tickets>'])
UNION ALL SELECT tag('ticket', concat(tag('id', id), tag('region', escaped(region)), tag('team', escaped(team)),
                                      tag('account', account), tag('minutes', escaped(minutes))))
FROM read_csv('tickets.csv', header=true, auto_detect=false, timestampformat='%d.%m.%Y %H:%M:%S',
  columns={id:'BIGINT', opened:'TIMESTAMP', region:'VARCHAR', team:'VARCHAR', account:'INT', amount:'DECIMAL(9,2)', minutes:'VARCHAR'})
UNION ALL SELECT '</tickets>') TO 'out/tickets.xml' (HEADER false, QUOTE '', DELIMITER '|');
