"""What assets/js/labs/controls.js needs to make, and then to set, the control of each kind of setting."""

from typing import Any

from explorer.labs.result import Result
from explorer.labs.settings import Choice, Count, Keys, Seed, Setting, Slider, Start, Stepper, WorldChoice
from explorer.ui.scales import slider_state, stops


def control(name: str, setting: Setting) -> dict[str, Any]:
    return {"name": name, "label": setting.label, "help": setting.doc} | _particulars(setting)


def _particulars(setting: Setting) -> dict[str, Any]:
    match setting:
        case Seed():
            return {"kind": "seed", "most": setting.ends[1]}
        case Count():
            kind = "stepper" if isinstance(setting, Stepper) else "slider"
            return {"kind": kind, "sign": setting.symbol, "first": setting.ends[0]}
        case Slider():
            return {"kind": "slider", "sign": setting.symbol, "stops": stops(setting)}
        case Choice():
            return {"kind": "choice", "options": list(setting.options.items())}
        case WorldChoice():
            return {"kind": "world", "options": list(setting.options.items())}
        case Start():
            return {"kind": "start", "takes": setting.takes}
        case Keys():
            return {"kind": "keys", "keys": list(setting.keys.items()), "most": setting.most}


def states(result: Result[Any], *, is_done: bool = True) -> dict[str, dict[str, Any]]:
    """Until the work is done, a slider whose end depends on it has its widest range."""
    settings, found = result.settings, {}
    for name, setting in settings.declared().items():
        value = getattr(settings, name)
        if isinstance(setting, Count) and not isinstance(setting, Seed):
            stage, last = (result.stage(name), result.last_stage(name)) if is_done else (value, None)
            last = setting.ends[1] if last is None else last
            found[name] = {"position": stage, "text": str(stage), "last": last}
        elif isinstance(setting, Slider):
            found[name] = slider_state(setting, value)
        else:
            found[name] = {"text": setting.write(value), "rows": getattr(value, "rows", None)}
    return found
