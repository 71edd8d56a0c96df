"""The campaign's world: linked pages and pictures, tied to what is said in play."""
