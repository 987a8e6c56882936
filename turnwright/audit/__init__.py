"""Questions put to a log: is it sound, why is a figure what it is, and what else might have been?"""
