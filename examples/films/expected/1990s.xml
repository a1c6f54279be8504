<?xml version="1.0" encoding="UTF-8"?>
<films>
  <film id="2">
    <title>Thelma &amp; Louise</title>
    <year>1991</year>
    <director>Ridley Scott</director>
  </film>
  <film id="6">
    <title>The Piano</title>
    <year>1993</year>
    <director>Jane Campion</director>
  </film>
</films>
