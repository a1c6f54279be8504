<?xml version="1.0" encoding="UTF-8"?>
<messages>
  <message id="1">
    <RetailFormula>STORE</RetailFormula>
    <line sku="MUG"><quantity>2</quantity></line>
    <line sku="TEA"><quantity>0</quantity></line>
  </message>
  <message id="2">
    <RetailFormula>WEB</RetailFormula>
    <line sku="POT"><quantity>1</quantity></line>
  </message>
  <message id="3">
    <RetailFormula>STORE</RetailFormula>
    <line sku="TEA"><quantity>6</quantity></line>
  </message>
</messages>
