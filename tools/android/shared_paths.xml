<?xml version="1.0" encoding="utf-8"?>
<paths>
    <cache-path name="passing" path="passing/" />
</paths>
