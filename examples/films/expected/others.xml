<?xml version="1.0" encoding="UTF-8"?>
<films>
  <film id="4">
    <title>Spirited Away</title>
    <year>2001</year>
    <director>Hayao Miyazaki</director>
  </film>
  <film id="5">
    <title>Untitled</title>
  </film>
</films>
