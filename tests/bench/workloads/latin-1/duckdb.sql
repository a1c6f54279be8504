COPY (SELECT * FROM read_csv('members.csv', header=true, auto_detect=false, delim=';', encoding='latin-1',
  columns={id:'BIGINT', name:'VARCHAR', street:'VARCHAR', points:'INT'}) WHERE points >= 1000) TO 'out/active.csv';
