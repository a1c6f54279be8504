7C<!DOCTYPE r SYSTEM "r.dtd"><r xmlns="u" xmlns:i="i"><g><batch>4</batch><n id="&#49;"><open>true</open><at i:nil="true"/></n>
<n><ratio>1e3</ratio><x>&y;</x></n></g><i:n/></r>
