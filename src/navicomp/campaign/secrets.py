"""Keeping the names that a secret has had, since text that the GM typed may still use them."""

from navicomp.core.records import Records
from navicomp.engine.secrets import FORMER_NAMES, FormerNames, names_in


def remember_former_names(records: Records) -> None:
    """Before changes are saved: keep the names that a secret loses."""
    for (kind, key), now in list(records.changes.items()):
        was, own_key = records.source and records.source.get(kind, key), f"{kind}|{key}"
        former = records.get(FORMER_NAMES, own_key)
        if now and not now.get("secret"):
            if former and was:
                records.update(FORMER_NAMES, own_key, revealed=True)
            continue
        if former and now and former.get("revealed"):
            records.update(FORMER_NAMES, own_key, revealed=False)
        names = [*names_in(was if was and was.get("secret") else None), *names_in(now)]
        kept = [] if not now or now.get("removed") else names_in(now)
        if lost := [name for name in names if name not in kept]:
            all_names = dict.fromkeys([*(former["names"] if former else ()), *lost])
            records.put(FORMER_NAMES, own_key, FormerNames(names=list(all_names)))
