"""The rules of After Ether, a module for each chapter."""
