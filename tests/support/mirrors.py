"""A copy of a campaign that only the change feed keeps in step, as a client's would be."""

from collections import defaultdict


class Mirror:
    """`rows` holds each resource's rows by their ids."""

    def __init__(self, api, campaign):
        self.api, self.campaign, self.path = api, str(campaign.pk), f"campaigns/{campaign.pk}/changes/"
        self.cursor = self._learn_resources()
        self.rows = defaultdict(dict, self.fresh_read())

    def get(self, path, **query):
        reply = self.api.get(path, query)
        assert reply.status_code == 200, (path, reply.content)
        return reply.json()

    def _learn_resources(self):
        reply = self.get(self.path)
        self.resources = {each["resource"]: each for each in reply["resources"]}
        return reply["cursor"]

    def listed(self, resource, query=""):
        about = self.resources[resource]
        rows, page = [], {"next": f"{about['list']}{'&' if '?' in about['list'] else '?'}limit=500{query}"}
        while page["next"]:
            page = self.get(page["next"])
            rows += page["results"]
        return {
            row[about["key"]]: row for row in rows if resource != "campaigns" or row["id"] == self.campaign
        }

    def fresh_read(self):
        return {resource: rows for resource in self.resources if (rows := self.listed(resource))}

    def ask(self):
        """The changes as a set of (resource, id, deleted). The mirror's cursor moves on."""
        reply = self.get(self.path, after=self.cursor)
        self.cursor = reply["cursor"]
        return {(each["resource"], each["id"], each["deleted"]) for each in reply["results"]}

    def sync(self):
        """Takes only the rows that the feed names."""
        changes, lists = self.ask(), {}
        for resource, key, deleted in changes:
            if not deleted and resource not in lists:
                if resource not in self.resources:
                    self._learn_resources()
                lists[resource] = self.listed(resource)
            self.rows[resource].pop(key, None)
            if not deleted and key in lists[resource]:
                self.rows[resource][key] = lists[resource][key]
        return changes

    def held(self):
        return {resource: dict(rows) for resource, rows in self.rows.items() if rows}


def differences(before, after):
    """What the feed should say of two reads."""
    return {
        (resource, key, key not in after.get(resource, {}))
        for resource in {*before, *after}
        for key in {*before.get(resource, {}), *after.get(resource, {})}
        if before.get(resource, {}).get(key) != after.get(resource, {}).get(key)
    }
