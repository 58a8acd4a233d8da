"""Tables, as text and as HTML. Nothing here knows what a result means."""
