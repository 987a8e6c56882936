"""Events to state. Nothing here runs a rule, so no change of rules can alter the past."""
