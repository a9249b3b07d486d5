"""The File, Edit, View and Go menus, and the boxes that they open."""
