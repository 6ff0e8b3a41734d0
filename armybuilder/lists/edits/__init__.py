"""Every edit that the builder can send, by the name in its address."""

from armybuilder.lists.edits import advice, attachments, history, picks, settings, write_ins
from armybuilder.lists.edits.base import EditForm

EDITS: dict[str, type[EditForm]] = {
    "add": picks.Add,
    "choose": picks.Choose,
    "clear": picks.Clear,
    "number": picks.SetNumber,
    "step": picks.Step,
    "count": picks.Count,
    "split": picks.Split,
    "remove": picks.Remove,
    "duplicate": picks.Duplicate,
    "move": picks.Move,
    "attach": attachments.Attach,
    "detach": attachments.Detach,
    "describe": picks.Describe,
    "write-in": write_ins.WriteInForm,
    "paste-unit": write_ins.PasteUnit,
    "settings": settings.Settings,
    "house-limit": settings.HouseLimit,
    "add-force": settings.AddForce,
    "force": settings.ChangeForce,
    "fix": advice.TakeFix,
    "make-legal": advice.MakeLegal,
    "buy": advice.Buy,
    "undo": history.Undo,
    "redo": history.Redo,
    "restore": history.Restore,
    "update": history.Update,
}
