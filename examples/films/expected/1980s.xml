<?xml version="1.0" encoding="UTF-8"?>
<films>
  <film id="1">
    <title>My Neighbour Totoro</title>
    <year>1988</year>
    <director>Hayao Miyazaki</director>
  </film>
  <film id="3">
    <title>Blade Runner</title>
    <year>1982</year>
    <director>Ridley Scott</director>
  </film>
</films>
