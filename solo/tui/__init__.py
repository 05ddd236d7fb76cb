"""The screen: menus, play and reruns. It decides no rule and knows no rulebook."""
