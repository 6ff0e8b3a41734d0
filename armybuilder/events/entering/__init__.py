"""The entrant's side of an event: the invitation, a list under its rules, and handing in."""
