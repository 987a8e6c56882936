"""The GM renames a power, splits one in two, or merges two into one."""
