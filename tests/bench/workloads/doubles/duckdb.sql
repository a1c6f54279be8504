COPY (SELECT id, pressure * drift AS pressure, celsius * 1.8 + 32 AS fahrenheit
FROM read_csv('readings.csv', header=true, auto_detect=false,
  columns={id:'BIGINT', probe:'VARCHAR', pressure:'DOUBLE', celsius:'DOUBLE', drift:'DOUBLE'})) TO 'out/scaled.csv';
