-- Writes the inputs of the workloads beside this file. The race sets the variables `rows` and `seed`.
CREATE MACRO roll(i, salt, sides) AS (hash(salt, i, getvariable('seed')) % sides::UBIGINT)::BIGINT;
CREATE MACRO one_of(i, salt, words) AS words[1 + roll(i, salt, len(words))];
-- Low numbers are far commoner than high ones.
CREATE MACRO skewed(i, salt, sides) AS floor(pow(sides, roll(i, salt, 1000000) / 1000000))::BIGINT;

COPY (SELECT i AS id, 'probe-' || roll(i, 1, 900) AS probe, (1000 + roll(i, 2, 900000)) / 1000.0::DOUBLE AS pressure,
             CASE WHEN roll(i, 3, 5) > 0 THEN (1 + roll(i, 4, 4000)) / 100.0::DOUBLE END AS celsius,
             1 + roll(i, 5, 1000000007) / 1000000007.0::DOUBLE AS drift
      FROM range(getvariable('rows')) t(i)) TO 'readings.csv' (NEW_LINE '\r\n');

COPY (SELECT i AS id, strftime(TIMESTAMP '2021-03-01' + to_seconds(roll(i, 10, 99000000)), '%d.%m.%Y %H:%M:%S') AS opened,
             one_of(i, 11, ['north', 'south', 'east', 'west', 'central']) AS region, 'team ' || skewed(i, 12, 300) AS team,
             skewed(i, 13, 2000000) AS account, (roll(i, 14, 200000) / 100)::DECIMAL(9, 2) AS amount,
             CASE WHEN roll(i, 15, 10) = 0 THEN 'n/a' ELSE roll(i, 16, 480)::VARCHAR END AS minutes
      FROM range(getvariable('rows')) t(i)) TO 'tickets.csv';

COPY (SELECT i AS id, one_of(i, 20, ['Žilina', 'Αθήνα', 'Київ', 'Århus', 'São Tomé', 'Reykjavík', 'Łódź', 'Leeds']) AS town,
             one_of(i, 21, ['GET', 'GET', 'POST', 'PUT']) || ' /' || one_of(i, 22, ['shop', 'api/v2', 'help']) || '/item/' ||
             roll(i, 23, 99999) || '?session=' || substr(md5(i::VARCHAR), 1, 12) AS request
      FROM range(getvariable('rows') // 2) t(i)) TO 'requests.csv';

COPY (PIVOT (SELECT i AS id, printf('c%02d', k) AS name,
                    CASE k % 2 WHEN 0 THEN roll(i * 64 + k, 30, 100000)::VARCHAR
                               ELSE one_of(i * 64 + k, 31, ['yes', 'no', 'pending', 'not applicable']) END AS cell
             FROM range(getvariable('rows') // 10) t(i), range(60) u(k))
      ON name USING first(cell) ORDER BY id) TO 'survey.csv';

COPY (SELECT i // 200 AS part, i AS id, one_of(i, 40, ['open', 'paid', 'void']) AS status, roll(i, 41, 90000) AS cents
      FROM range(getvariable('rows') // 10) t(i)) TO 'parts' (FORMAT csv, PARTITION_BY part);

-- DuckDB writes only UTF-8. Read as Latin-1, each accented letter is two others, which is as much work.
COPY (SELECT i AS id, one_of(i, 45, ['Anna', 'Lars', 'Hélène', 'Piet', 'Marco', 'Jürgen', 'Tom', 'Ines']) AS name,
             roll(i, 46, 400) || ' ' || one_of(i, 47, ['Station Road', 'rue de la Paix', 'Marktplatz']) AS street,
             roll(i, 48, 90000) AS points
      FROM range(getvariable('rows')) t(i)) TO 'members.csv' (DELIMITER ';');

COPY (SELECT i AS id, DATE '2021-03-01' + roll(i, 50, 1200)::INT AS sent, one_of(i, 51, ['road', 'rail', 'air & sea']) AS mode,
             {town: one_of(i, 52, ['Žilina', 'Århus', 'São Tomé', 'Leeds']), zip: roll(i, 53, 99999)::VARCHAR} AS "to",
             [{code: 'P' || roll(i * 8 + k, 54, 9999999), grams: 1 + roll(i * 8 + k, 55, 30000)}
              for k in range(1 + roll(i, 56, 5))] AS parcels
      FROM range(getvariable('rows') // 4) t(i)) TO 'shipments.json' (FORMAT json, ARRAY true);

-- The patch leaves out the keys whose values are null, as many writers do.
COPY (SELECT json_merge_patch('{}', to_json({
        event_id: 7000000000 + i,
        occurred_at: strftime(TIMESTAMP '2023-03-01' + to_seconds(roll(i, 60, 30000000)), '%Y-%m-%dT%H:%M:%SZ'),
        kind: one_of(i, 61, ['view', 'view', 'search', 'purchase', 'review']), session: md5(i::VARCHAR),
        country: CASE WHEN roll(i, 62, 4) > 0 THEN one_of(i, 63, ['DE', 'BR', 'JP', 'US']) END,
        device: {os: one_of(i, 64, ['Android', 'iOS', 'Linux']), mobile: roll(i, 65, 2) = 0,
                 screen: [320 + roll(i, 66, 2000), 480 + roll(i, 67, 1000)]},
        score: 1 + roll(i, 68, 1000000007) / 1000000007.0::DOUBLE,
        waited: CASE WHEN roll(i, 69, 3) > 0 THEN roll(i, 70, 9000) END,
        comment: CASE WHEN roll(i, 71, 3) = 0 THEN one_of(i, 72, ['The 27" screen is "fine".', 'Zu spät geliefert.' || chr(10) ||
                      'Nie wieder.', 'Saved to C:\orders\' || i, '配送が早かったです。']) END}))
      FROM range(getvariable('rows') // 4) t(i)) TO 'events.jsonl' (FORMAT csv, HEADER false, QUOTE '', DELIMITER '|');

COPY (SELECT i // 4 AS invoice, 'C' || roll(i // 4, 75, 99999) AS payer, i % 4 + 1 AS position,
             'part ' || roll(i, 76, 20000) AS article, roll(i, 77, 50000) AS cents
      FROM range(getvariable('rows') // 2) t(i)) TO 'positions.csv';

COPY (SELECT i AS id,
             one_of(i, 70, ['anna', 'lars.berg', 'h_dupont', 'marco.de.luca']) || roll(i, 71, 1000) ||
             CASE WHEN roll(i, 72, 30) = 0 THEN ' at ' ELSE '@' END ||
             one_of(i, 73, ['example.com', 'mail.example.org', 'example.net']) AS email,
             format(one_of(i, 74, ['({}) {}-{}', '{}-{}-{}', '+1 {} {} {}', '{}{}{}']),
                    200 + roll(i, 75, 700), 200 + roll(i, 76, 700), 1000 + roll(i, 77, 9000)) AS phone,
             (1 + roll(i, 78, 900)) || one_of(i, 79, [' ', ' ', '  ']) ||
             one_of(i, 80, ['Station Road', 'rue de l''Église', 'Hillcrest   Avenue']) || ' ' ||
             (10000 + roll(i, 81, 89999)) AS address
      FROM range(getvariable('rows') // 2) t(i)) TO 'contacts.csv';

COPY (SELECT account, region, 'tier ' || roll(account, 80, 7) AS tier
      FROM (SELECT DISTINCT account, region FROM 'tickets.csv') WHERE roll(account, 81, 4) > 0
      ORDER BY roll(account, 82, 1000000007), region) TO 'accounts.csv';
