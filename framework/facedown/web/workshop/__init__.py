"""The workshop's page. It is an app of its own, of which an ordinary server has no part."""
