# Links a Godot 4.3 game to Shadowbox, and records it when it runs alone. docs/linking.md says how.
# Add it as an autoload named Shadowbox, and call Shadowbox.win() where a level is won.
# It was written from the class reference, and has not been run.
extends Node

# Emitted before each start, for whatever keeps state outside the scene.
signal restarting

# The scenes to play. With none, it is the one that the game opens with.
var levels = []
# The input action for each of U, D, L, R, J and K. With none, they are found by their names.
var keys = {}
var is_linked = OS.get_environment("SHADOWBOX_LINK") != ""

const WORDS = {"U": ["up"], "D": ["down"], "L": ["left"], "R": ["right"], "J": ["jump"],
	"K": ["dash", "attack", "shoot", "fire", "interact"]}
const GROUP_KINDS = ["wall", "one_way", "crate", "ball", "goal", "pickup", "hazard", "ladder", "decoration"]

var _peer = StreamPeerTCP.new()
var _file = null
var _inbox = ""
var _to_play = []
var _held = ""
var _values = {}
var _outcome = ""
var _was_over = false
var _tick = -2
var _scene_id = 0
var _player = null
var _had_player = false
# Holding the scene keeps its art loaded from one start to the next.
var _scene = null
var _numbers = {}
var _last_numbers = {}
# For each shape or tile map, what it was last seen as and the names of its bodies.
var _tracked = {}
# For each tile map's path, what its rows at the last start were made from, and those rows.
var _first_tiles = {}
var _name_counts = {}
var _rows = []


func win():
	_outcome = "won"


func lose():
	if _outcome == "":
		_outcome = "lost"


# Gives the player a further number, such as the dashes that it has left.
func number(column, value):
	_numbers[column] = value


func _enter_tree():
	process_mode = PROCESS_MODE_ALWAYS
	process_physics_priority = 1000000
	get_tree().node_added.connect(_track)
	if keys.is_empty():
		_find_keys()


func _ready():
	if not is_linked:
		_file = FileAccess.open("recording.jsonl", FileAccess.WRITE)
		_tick = 0
		return
	DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
	Engine.max_fps = 0
	if OS.get_environment("SHADOWBOX_UNSEEN") != "":
		AudioServer.set_bus_mute(0, true)
		RenderingServer.render_loop_enabled = false
	for action in InputMap.get_actions():
		InputMap.action_erase_events(action)


func _find_keys():
	for action in InputMap.get_actions():
		for letter in WORDS:
			for word in WORDS[letter]:
				if word in str(action).capitalize().to_lower().split(" ") and not str(action).begins_with("ui_") and not keys.has(letter):
					keys[letter] = action
	if not keys.has("L"):
		var usual = {"U": "ui_up", "D": "ui_down", "L": "ui_left", "R": "ui_right", "J": "ui_accept"}
		for letter in usual:
			keys[letter] = keys.get(letter, usual[letter])


func _track(node):
	if node is CollisionShape2D or node is CollisionPolygon2D or node is TileMapLayer:
		_tracked[node.get_instance_id()] = {"look": null, "names": []}
	if node is PhysicsBody2D and (node.is_in_group("player") or (not _has_player() and "player" in str(node.name).to_lower())):
		_player = node
		_set_parameters({})


func _has_player():
	return is_instance_valid(_player) and _player.is_inside_tree()


func _set_parameters(values):
	for key in values:
		_values[key] = values[key]
	for key in _values:
		if _has_player():
			_player.set(key, int(_values[key]) if typeof(_player.get(key)) == TYPE_INT else _values[key])


# The player's exported numbers and switches.
func _parameters():
	var found = {}
	for property in _player.get_property_list() if _has_player() else []:
		var usage = PROPERTY_USAGE_SCRIPT_VARIABLE | PROPERTY_USAGE_EDITOR
		if (property.usage & usage) == usage and typeof(_player.get(property.name)) in [TYPE_INT, TYPE_FLOAT, TYPE_BOOL]:
			found[property.name] = _player.get(property.name)
	return found


# What the player passes through is no solid.
func _kind_of(body, layer, is_one_way):
	for kind in GROUP_KINDS:
		if body.is_in_group(kind):
			return kind
	if _has_player() and body == _player:
		return "player"
	if body is Area2D or (_has_player() and (layer & _player.collision_mask) == 0):
		return "decoration"
	if is_one_way:
		return "one_way"
	return "wall" if body is StaticBody2D or body is TileMapLayer else ""


# A capsule becomes a polygon just inside it, and a concave outline becomes triangles.
func _pieces_of(shape):
	if shape is RectangleShape2D:
		var half = shape.size / 2
		return [[-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]]
	if shape is CapsuleShape2D or shape is CircleShape2D:
		var points = []
		var reach = shape.height / 2 - shape.radius if shape is CapsuleShape2D else 0.0
		for side in [1, -1]:
			for step in range(9 if reach > 0 else 8):
				points.append(side * (Vector2(shape.radius, 0).rotated(PI * step / 8) + Vector2(0, reach)))
		return [points]
	return _convex_pieces(shape.points) if shape is ConvexPolygonShape2D else []


func _convex_pieces(points):
	if points.size() <= 64 and Geometry2D.convex_hull(points).size() > points.size():
		return [Array(points)]
	var pieces = []
	var corners = Geometry2D.triangulate_polygon(points)
	for i in range(0, corners.size(), 3):
		pieces.append([points[corners[i]], points[corners[i + 1]], points[corners[i + 2]]])
	return pieces


func _add_rows(rows, pieces, place, kind):
	for piece in pieces:
		var points = []
		var box = Rect2(place.basis_xform(piece[0]), Vector2())
		var area = 0.0
		for i in range(piece.size()):
			var corner = place.basis_xform(piece[i])
			points += [snappedf(corner.x, 0.0001), snappedf(corner.y, 0.0001)]
			box = box.expand(corner)
			area += corner.cross(place.basis_xform(piece[i - 1])) / 2
		if abs(area) > box.get_area() * 0.99999:
			box.position += place.origin
			rows.append({"x": box.position.x, "y": box.position.y, "w": box.size.x, "h": box.size.y, "kind": kind})
		elif abs(area) > 0.01:
			rows.append({"x": place.origin.x, "y": place.origin.y, "points": points, "kind": kind})


func _tile_rows(map):
	var rows = []
	for cell in map.get_used_cells() if map.enabled and map.collision_enabled else []:
		var tile = map.get_cell_tile_data(cell)
		var flips = map.get_cell_alternative_tile(cell)
		var turn = Transform2D()
		if flips & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
			turn = Transform2D(Vector2(0, 1), Vector2(1, 0), Vector2())
		turn = turn.scaled(Vector2(-1 if flips & TileSetAtlasSource.TRANSFORM_FLIP_H else 1,
			-1 if flips & TileSetAtlasSource.TRANSFORM_FLIP_V else 1))
		var place = map.global_transform * Transform2D(0, map.map_to_local(cell)) * turn
		for layer in range(map.tile_set.get_physics_layers_count() if tile else 0):
			var bits = map.tile_set.get_physics_layer_collision_layer(layer)
			for i in range(tile.get_collision_polygons_count(layer)):
				var kind = _kind_of(map, bits, tile.is_collision_polygon_one_way(layer, i))
				_add_rows(rows, _convex_pieces(tile.get_collision_polygon_points(layer, i)), place, kind)
	return rows


# Boxes that meet side by side become one, since every start sends them all.
func _joined(rows):
	var joined = []
	var by_end = {}
	for row in rows:
		if not row.has("w"):
			joined.append(row)
			continue
		var box = by_end.get([row.x, row.y, row.h, row.kind])
		if box == null:
			box = row
			joined.append(box)
		else:
			by_end.erase([row.x, row.y, row.h, row.kind])
			box.w += row.w
		by_end[[box.x + box.w, box.y, box.h, box.kind]] = box
	return joined


# Reading the tiles is most of what a start costs.
func _first_tile_rows(map):
	var path = str(map.get_path())
	var source = hash([_scene, map.get("tile_map_data"), map.global_transform])
	if not _first_tiles.has(path) or _first_tiles[path].source != source:
		_first_tiles[path] = {"source": source, "rows": _joined(_tile_rows(map))}
	return _first_tiles[path].rows


# It changes when the node's bodies may have.
func _look_of(node):
	if node is TileMapLayer:
		return [node.global_transform, node.get_used_cells().size(), node.enabled, node.collision_enabled]
	var body = node.get_parent()
	if node.disabled or not body is CollisionObject2D:
		return []
	var pieces = _pieces_of(node.shape) if node is CollisionShape2D and not body is StaticBody2D else []
	return [node.global_transform, body.collision_layer, body.collision_mask, pieces]


func _rows_of(node):
	if node is TileMapLayer:
		return _first_tile_rows(node) if is_linked and _tick == 0 else _joined(_tile_rows(node))
	var rows = []
	var pieces = _pieces_of(node.shape) if node is CollisionShape2D else _convex_pieces(node.polygon)
	var kind = _kind_of(node.get_parent(), node.get_parent().collision_layer, node.one_way_collision)
	_add_rows(rows, pieces, node.global_transform, kind)
	return rows


# Godot's own numbers for copies differ from run to run.
func _new_name(node):
	var stem = str((node if node is TileMapLayer else node.get_parent()).name).lstrip("@").split("@")[0].rstrip("0123456789")
	_name_counts[stem] = _name_counts.get(stem, 0) + 1
	return stem if _name_counts[stem] == 1 else "%s%d" % [stem, _name_counts[stem]]


func _look_round():
	var has_new_numbers = _numbers.hash() != _last_numbers.hash()
	_last_numbers = _numbers.duplicate()
	for id in _tracked.keys():
		var node = instance_from_id(id)
		var seen = _tracked[id]
		var is_there = is_instance_valid(node) and node.is_inside_tree()
		var look = _look_of(node) if is_there else []
		var is_players = is_there and _has_player() and node.get_parent() == _player
		if not is_there:
			_tracked.erase(id)
		if seen.look != null and look == seen.look and not (is_players and has_new_numbers):
			continue
		# A tile that comes or goes hands the names round, which is no move.
		var is_retiled = is_there and node is TileMapLayer and seen.look != null and look[1] != seen.look[1]
		seen.look = look
		var rows = [] if look.is_empty() else _rows_of(node)
		while seen.names.size() < rows.size():
			seen.names.append(_new_name(node))
		for i in range(seen.names.size()):
			var row = rows[i] if i < rows.size() else {"gone": true}
			row["name"] = seen.names[i]
			if is_retiled:
				row["placed"] = true
			for column in _numbers if is_players else {}:
				row[column] = float(_numbers[column])
			_rows.append(row)


func _take_frame():
	var scene = get_tree().current_scene
	var scene_id = scene.get_instance_id() if scene else 0
	if _tick > 0 and scene_id != _scene_id:
		lose()
	else:
		_look_round()
	if _tick > 0 and _had_player and not _has_player():
		lose()
	_had_player = _has_player()
	_scene_id = scene_id
	var frame = {"bodies": _rows}
	if _outcome != "":
		frame[_outcome] = true
		_to_play = []
	_rows = []
	_outcome = ""
	return frame


func _record():
	_held = ""
	for letter in keys:
		_held += letter if Input.is_action_pressed(keys[letter]) else ""
	var frame = _take_frame()
	var last = {"keys": _held, "won": frame.has("won"), "lost": frame.has("lost")}
	for row in frame.bodies + [last]:
		row["tick"] = _tick
		if _was_over and not (last.won or last.lost):
			row["placed"] = true
		_file.store_line(JSON.stringify(row, "", true, true))
	_was_over = last.won or last.lost


func _greet():
	var link = OS.get_environment("SHADOWBOX_LINK").split(":")
	_peer.connect_to_host("127.0.0.1", int(link[0]))
	while _peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
		_peer.poll()
	_peer.set_no_delay(true)
	var names = []
	for level in levels:
		names.append(level.get_file().get_basename())
	_send({"link": 1, "token": link[1], "keys": "".join(keys.keys()), "levels": names,
		"tolerance": 0.1, "tick_rate": Engine.physics_ticks_per_second, "parameters": _parameters()})


func _send(message):
	_peer.put_data((JSON.stringify(message, "", true, true) + "\n").to_utf8_buffer())


# Null once the connection has closed.
func _receive():
	var bytes = PackedByteArray()
	while not "\n" in _inbox and (bytes.size() == 0 or bytes[-1] != 10):
		var piece = _peer.get_data(int(max(_peer.get_available_bytes(), 1)))
		if piece[0] != OK:
			return null
		bytes.append_array(piece[1])
	_inbox += bytes.get_string_from_utf8()
	var line = _inbox.left(_inbox.find("\n"))
	_inbox = _inbox.substr(line.length() + 1, _inbox.length())
	return JSON.parse_string(line)


func _hold(letters):
	for letter in keys:
		if (letter in letters) == (letter in _held):
			continue
		var event = InputEventAction.new()
		event.action = keys[letter]
		event.pressed = letter in letters
		Input.call("action_press" if event.pressed else "action_release", event.action)
		get_viewport().push_input(event)
	_held = letters


# The new scene is there once this frame is over.
func _restart(level):
	_hold("")
	get_tree().paused = false
	Engine.time_scale = 1
	get_tree().current_scene.free()
	_player = null
	_name_counts = {}
	_numbers = {}
	for id in _tracked:
		_tracked[id] = {"look": null, "names": []}
	seed(0)
	restarting.emit()
	var path = levels[0]
	for each in levels:
		path = each if each.get_file().get_basename() == level else path
	_scene = load(path)
	get_tree().change_scene_to_packed(_scene)


# It runs after the game's own nodes, since an action that is pressed now is just pressed on the next tick.
func _physics_process(_delta):
	if get_tree().current_scene == null:
		return
	if not is_linked:
		_record()
		_tick += 1
		return
	if _tick == -2:
		levels = [get_tree().current_scene.scene_file_path] if levels.is_empty() else levels
		_restart("")
		_tick = -1
		return
	if _tick == -1:
		_greet()
	else:
		_outcome = "" if _tick == 0 else _outcome
		_send(_take_frame())
	while _to_play.is_empty():
		var message = _receive()
		if message == null:
			set_physics_process(false)
			get_tree().quit()
			return
		_set_parameters(message.get("set", {}))
		_to_play = message.get("play", [])
		if message.has("start"):
			_set_parameters(message.start.parameters)
			_restart(str(message.start.level))
			_tick = 0
			return
	_tick += 1
	seed(_tick)
	_hold(_to_play.pop_front())
