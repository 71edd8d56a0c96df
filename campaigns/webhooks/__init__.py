"""Posts a campaign's public events to other servers.

The log of steps is the queue, and a move does nothing for a webhook. `backlog` notices a webhook that is
behind, `collecting` turns its next steps into deliveries, and `sending` posts those in order.
"""
