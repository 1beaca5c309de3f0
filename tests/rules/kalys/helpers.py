from tests.table import Table


def piece(entry, **data):
    return {"entry": entry, "data": data}


def wearing(*kit, sheet=None, **options):
    table = Table("kalys", **options)
    table.add("Target", sheet=sheet, kit=kit)
    return table


def strike(table, amount, damage_type, spot="chest", **given):
    table.do("damage", target="Target", amount=amount, type=damage_type, spot=spot, **given)
    return {label: step.result for label, step in table.steps.items()}


def protection(table, spot="chest"):
    return table.ruleset.system.protection(table.ruleset, table["Target"], spot)


def stats(table):
    return {stat.label: stat for stat in table.ruleset.system.stats(table.ruleset, table["Target"])}
