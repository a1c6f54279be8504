COPY (SELECT id, split_part(email, '@', 2) AS host, regexp_replace(phone, '[^0-9]', '', 'g') AS phone,
  regexp_replace(address, '\s+', ' ', 'g') AS address, regexp_extract(address, ' (\d{5})$', 1) AS zip
FROM read_csv('contacts.csv', header=true, auto_detect=false, columns={id:'BIGINT', email:'VARCHAR', phone:'VARCHAR', address:'VARCHAR'})
WHERE regexp_full_match(email, '[\w.+-]+@[\w-]+(\.[\w-]+)+')) TO 'out/clean.csv';
