COPY (SELECT * REPLACE (c00 + c02 AS c00) FROM read_csv('survey.csv', header=true, sample_size=100, auto_type_candidates=['INT', 'VARCHAR'])
WHERE c01 <> 'no') TO 'out/kept.csv';
