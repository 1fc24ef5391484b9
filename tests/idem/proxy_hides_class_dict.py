# needs: full
# A reflected operator gets a copy of a class's namespace, so it cannot change the class unseen.
class Plain:
    value = 1


class Other:
    def __eq__(self, mapping):
        mapping["value"] = 2
        return True

    __ror__ = __eq__


print(Plain.__dict__ == Other(), Plain.__dict__ | Other(), Plain.value, Plain.__dict__["value"])
