"""What people make, as documents with revisions. It lies outside the state of play, and the engine never imports it."""
