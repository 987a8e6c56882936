"""Notices: what each audience is told, and the addresses at which it may be told.

A write queues its notices in the store's outbox. `service` sends them.
"""
