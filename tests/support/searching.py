def words_found(account, campaign, query):
    """The words that a search on a real server marks as matches."""
    hits = account.every(f"campaigns/{campaign}/search/", q=query)
    return {part["text"] for hit in hits for part in hit["snippet"] if part["match"]}
