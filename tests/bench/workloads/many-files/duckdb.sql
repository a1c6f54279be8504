COPY (SELECT * FROM read_csv('parts/*/*.csv', header=true, auto_detect=false, hive_partitioning=false,
  columns={id:'BIGINT', status:'VARCHAR', cents:'INT'}) WHERE status = 'open') TO 'out/open.csv';
