"""The referee: rules, tracking, records, cameras and the faces on them."""
