# It must jump over a tile to win.
extends KinematicBody2D

export var jump = 240
var velocity = Vector2()


func _physics_process(_delta):
	velocity.x = 90 * (Input.get_action_strength("move_right") - Input.get_action_strength("move_left"))
	velocity.y = -jump if is_on_floor() and Input.is_action_just_pressed("jump") else velocity.y + 15
	velocity = move_and_slide(velocity, Vector2.UP)
	if position.x > 80:
		Shadowbox.win()
	elif position.y > 60:
		get_tree().reload_current_scene()
