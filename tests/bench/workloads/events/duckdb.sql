COPY (FROM read_json('events.jsonl', format='newline_delimited',
  columns={event_id:'BIGINT', occurred_at:'TIMESTAMP', kind:'VARCHAR', country:'VARCHAR', score:'DOUBLE', waited:'INT', comment:'VARCHAR'})
WHERE kind != 'view') TO 'out/actions.jsonl' (FORMAT json);
