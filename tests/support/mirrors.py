"""A copy of a campaign that only the change feed keeps in step, as a client's would be."""

from collections import defaultdict


class Mirror:
    """`rows` holds each resource's rows by their ids. With `only`, it first reads just those resources."""

    def __init__(self, api, campaign, only=None):
        self.api, self.campaign, self.path = api, str(campaign.pk), f"campaigns/{campaign.pk}/changes/"
        self.cursor = self.learn_resources()
        self.rows = defaultdict(dict, self.fresh_read(only))

    def get(self, path, **query):
        reply = self.api.get(path, query)
        assert reply.status_code == 200, (path, reply.content)
        return reply.json()

    def learn_resources(self):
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

    def whole(self, resource):
        """Pages and their revisions show more alone than in their lists."""
        rows = self.listed(resource)
        return {key: self.get(f"{resource}/{key}/") for key in rows} if "page" in resource else rows

    def fresh_read(self, only=None):
        return {resource: rows for resource in only or self.resources if (rows := self.whole(resource))}

    def ask(self):
        """The changes as a set of (resource, id, deleted). The mirror's cursor moves on."""
        reply = self.get(self.path, after=self.cursor)
        self.cursor = reply["cursor"]
        return {(each["resource"], each["id"], each["deleted"]) for each in reply["results"]}

    def sync(self, meanwhile=lambda: None):
        """As docs/api.md says to. `meanwhile` happens between the feed's reply and the reads."""
        changes = self.ask()
        meanwhile()
        for resource, key, deleted in sorted(changes, key=str):
            self.rows[resource].pop(key, None)
            if not deleted and (row := self.row(resource, key)):
                self.rows[resource][key] = row
        return changes

    def row(self, resource, key):
        if resource not in self.resources:
            self.learn_resources()
        if resource not in self.resources:
            return None
        if not self.resources[resource]["detail"]:
            return self.listed(resource).get(key)
        reply = self.api.get(f"{resource}/{key}/")
        return reply.json() if reply.status_code == 200 else None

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
