# Links a Godot 3 game to Shadowbox, and records it when it runs alone. docs/linking.md says how.
# Add it as an autoload named Shadowbox, and call Shadowbox.win() where a level is won.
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
var _file = File.new()
var _inbox = ""
var _outbox = ""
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
# For each shape or tile map, how it last looked, where its rows were made, and those rows and their names.
var _tracked = {}
# For each one's path, what its rows at the last start were made from, and those rows.
var _first_rows = {}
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
	pause_mode = PAUSE_MODE_PROCESS
	set_process_priority(-1000000)
	get_tree().connect("node_added", self, "_track")
	get_tree().connect("node_removed", self, "_untrack")
	if keys.empty():
		_find_keys()


func _ready():
	if not is_linked:
		_file.open("recording.jsonl", File.WRITE)
		_tick = 0
		return
	OS.vsync_enabled = false
	Engine.target_fps = 0
	if OS.get_environment("SHADOWBOX_UNSEEN") != "":
		AudioServer.set_bus_mute(0, true)
		VisualServer.set("render_loop_enabled", false)
	for action in InputMap.get_actions():
		InputMap.action_erase_events(action)


func _find_keys():
	for action in InputMap.get_actions():
		for letter in WORDS:
			for word in WORDS[letter]:
				if word in action.capitalize().to_lower().split(" ") and not action.begins_with("ui_") and not keys.has(letter):
					keys[letter] = action
	if not keys.has("L"):
		var usual = {"U": "ui_up", "D": "ui_down", "L": "ui_left", "R": "ui_right", "J": "ui_accept"}
		for letter in usual:
			keys[letter] = keys.get(letter, usual[letter])


func _track(node):
	if node is CollisionShape2D or node is CollisionPolygon2D or node is TileMap:
		_tracked[node.get_instance_id()] = {"node": node, "look": null, "is_still": false, "rows": [], "names": []}
	if node is PhysicsBody2D and (node.is_in_group("player") or (not _has_player() and "player" in node.name.to_lower())):
		_player = node
		_set_parameters({})


func _untrack(node):
	if _tracked.has(node.get_instance_id()):
		for each in _tracked[node.get_instance_id()].names:
			_rows.append({"name": each, "gone": true})
		_tracked.erase(node.get_instance_id())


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
		if property.usage & usage == usage and typeof(_player.get(property.name)) in [TYPE_INT, TYPE_REAL, TYPE_BOOL]:
			found[property.name] = _player.get(property.name)
	return found


# What the player passes through is no solid.
func _kind_of(body, is_one_way):
	for kind in GROUP_KINDS:
		if body.is_in_group(kind):
			return kind
	if _has_player() and body == _player:
		return "player"
	if body is Area2D or (_has_player() and not _meets_player(body)):
		return "decoration"
	if is_one_way:
		return "one_way"
	return "wall" if body is StaticBody2D or body is TileMap else ""


func _meets_player(body):
	return (body.collision_layer & _player.collision_mask) | (body.collision_mask & _player.collision_layer) != 0


# A capsule becomes a polygon just inside it, and a concave outline becomes triangles.
func _pieces_of(shape):
	if shape is RectangleShape2D:
		var half = shape.extents
		return [[-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]]
	if shape is CapsuleShape2D or shape is CircleShape2D:
		var points = []
		var reach = shape.height / 2 if shape is CapsuleShape2D else 0.0
		for side in [1, -1]:
			for step in range(9 if reach > 0 else 8):
				points.append(side * (Vector2(shape.radius, 0).rotated(PI * step / 8) + Vector2(0, reach)))
		return [points]
	return _convex_pieces(shape.points) if shape is ConvexPolygonShape2D else []


func _convex_pieces(points):
	if points.size() <= 64 and Geometry.convex_hull_2d(points).size() > points.size():
		return [Array(points)]
	var pieces = []
	var corners = Geometry.triangulate_polygon(points)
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
			points += [stepify(corner.x, 0.0001), stepify(corner.y, 0.0001)]
			box = box.expand(corner)
			area += corner.cross(place.basis_xform(piece[i - 1])) / 2
		if abs(area) > box.get_area() * 0.99999:
			box.position += place.origin
			rows.append({"x": box.position.x, "y": box.position.y, "w": box.size.x, "h": box.size.y, "kind": kind})
		elif abs(area) > 0.01:
			rows.append({"x": place.origin.x, "y": place.origin.y, "points": points, "kind": kind})


func _tile_rows(map):
	var rows = []
	for cell in map.get_used_cells():
		var tile = map.get_cellv(cell)
		if not tile in map.tile_set.get_tiles_ids():
			continue
		var is_single = map.tile_set.tile_get_tile_mode(tile) == TileSet.SINGLE_TILE
		var size = map.tile_set.tile_get_region(tile).size if is_single else map.tile_set.autotile_get_size(tile)
		size = map.cell_size if size == Vector2() else size
		var turn = Transform2D()
		if map.is_cell_transposed(cell.x, cell.y):
			turn = Transform2D(Vector2(0, 1), Vector2(1, 0), Vector2())
			size = Vector2(size.y, size.x)
		if map.is_cell_x_flipped(cell.x, cell.y):
			turn = Transform2D(Vector2(-1, 0), Vector2(0, 1), Vector2(size.x, 0)) * turn
		if map.is_cell_y_flipped(cell.x, cell.y):
			turn = Transform2D(Vector2(1, 0), Vector2(0, -1), Vector2(0, size.y)) * turn
		var place = map.global_transform * Transform2D(0, map.map_to_world(cell)) * turn
		for entry in map.tile_set.tile_get_shapes(tile):
			if is_single or entry.autotile_coord == map.get_cell_autotile_coord(cell.x, cell.y):
				_add_rows(rows, _pieces_of(entry.shape), place * entry.shape_transform, _kind_of(map, entry.one_way))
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


# Making rows is most of what a start costs. The shapes of a scene that is held are the same objects each time.
func _first_rows_of(node, look):
	var path = str(node.get_path())
	var source = hash([_scene, look, node.global_position, node.get("tile_data"), node.get("shape"), node.get("polygon")])
	if not _first_rows.has(path) or _first_rows[path].source != source:
		_first_rows[path] = {"source": source, "rows": _rows_of(node)}
	return _first_rows[path].rows


# It changes when the node's bodies may have, in more than their place.
func _look_of(node, place):
	if node is TileMap:
		return [place.x, place.y, node.get("tile_data").size(), node.collision_layer]
	var body = node.get_parent()
	if node.disabled or not body is CollisionObject2D:
		return []
	var look = [place.x, place.y, body.collision_layer, body.collision_mask]
	if node is CollisionShape2D and node.shape and not body is StaticBody2D:
		look += [node.shape, node.shape.get("extents"), node.shape.get("radius"), node.shape.get("height")]
	return look


func _rows_of(node):
	if node is TileMap:
		return _joined(_tile_rows(node))
	var rows = []
	var pieces = _pieces_of(node.shape) if node is CollisionShape2D else _convex_pieces(node.polygon)
	var kind = _kind_of(node.get_parent(), node.one_way_collision)
	_add_rows(rows, pieces, node.global_transform, kind)
	return rows


# Godot's own numbers for copies differ from run to run.
func _new_name(node):
	var stem = (node if node is TileMap else node.get_parent()).name.lstrip("@").split("@")[0].rstrip("0123456789")
	_name_counts[stem] = _name_counts.get(stem, 0) + 1
	return stem if _name_counts[stem] == 1 else "%s%d" % [stem, _name_counts[stem]]


func _look_round():
	for seen in _tracked.values():
		var node = seen.node
		var place = node.global_transform
		# Most of a level stands still, and this is the quickest way to see so.
		if seen.is_still and place == seen.place and not node.disabled and node.get_parent().collision_layer == seen.look[2]:
			continue
		var look = _look_of(node, place)
		if seen.look == null or look != seen.look:
			_show_anew(seen, look)
		elif place.origin != seen.place.origin:
			var shift = place.origin - seen.origin
			for row in seen.rows:
				_rows.append({"name": row.name, "x": row.x + shift.x, "y": row.y + shift.y})
		seen.place = place
		seen.is_still = not (look.empty() or node is TileMap) and (node.get_parent() is StaticBody2D or node.get_parent() is Area2D)
	if _numbers.hash() == _last_numbers.hash() or not _has_player():
		return
	_last_numbers = _numbers.duplicate()
	for row in _rows_named_for(_player):
		for column in _numbers:
			row[column] = float(_numbers[column])
		_rows.append(row)


func _rows_named_for(body):
	var rows = []
	for child in body.get_children():
		for row in _tracked.get(child.get_instance_id(), {"rows": []}).rows:
			rows.append({"name": row.name})
	return rows


func _show_anew(seen, look):
	# A tile that comes or goes hands the names round, which is no move.
	var is_retiled = seen.node is TileMap and seen.look != null and look[2] != seen.look[2]
	seen.look = look
	seen.origin = seen.node.global_position
	seen.rows = []
	if not look.empty():
		seen.rows = _first_rows_of(seen.node, look) if is_linked and _tick == 0 else _rows_of(seen.node)
	while seen.names.size() < seen.rows.size():
		seen.names.append(_new_name(seen.node))
	for i in range(seen.names.size()):
		var row = seen.rows[i] if i < seen.rows.size() else {"gone": true}
		row["name"] = seen.names[i]
		if is_retiled:
			row["placed"] = true
		_rows.append(row)


func _take_frame():
	var scene = get_tree().current_scene
	var scene_id = scene.get_instance_id() if scene else 0
	var has_changed_scene = _tick > 0 and scene_id != _scene_id
	if not has_changed_scene:
		_look_round()
	if has_changed_scene or (_tick > 0 and _had_player and not _has_player()):
		lose()
	_had_player = _has_player()
	_scene_id = scene_id
	var frame = {"bodies": [] if has_changed_scene else _rows}
	if _outcome != "":
		frame[_outcome] = true
		_to_play = []
	_rows = _rows if has_changed_scene else []
	_outcome = ""
	return frame


func _record():
	var frame = _take_frame()
	var last = {"keys": _held, "won": frame.has("won"), "lost": frame.has("lost")}
	for row in frame.bodies + [last]:
		row["tick"] = _tick
		if _was_over and not (last.won or last.lost):
			row["placed"] = true
		_file.store_line(to_json(row))
	_was_over = last.won or last.lost
	_held = ""
	for letter in keys:
		_held += letter if Input.is_action_pressed(keys[letter]) else ""


func _greet():
	var link = OS.get_environment("SHADOWBOX_LINK").split(":")
	_peer.connect_to_host("127.0.0.1", int(link[0]))
	while _peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
	_peer.set_no_delay(true)
	var names = []
	for level in levels:
		names.append(level.get_file().get_basename())
	_send({"link": 1, "token": link[1], "keys": PoolStringArray(keys.keys()).join(""), "levels": names,
		"tolerance": 0.1, "tick_rate": Engine.iterations_per_second, "parameters": _parameters()})


func _send(message):
	_outbox += to_json(message) + "\n"
	if _to_play.size() % 16 == 0:
		_peer.put_data(_outbox.to_utf8())
		_outbox = ""


# Null once the connection has closed.
func _receive():
	var bytes = PoolByteArray()
	while not "\n" in _inbox and (bytes.size() == 0 or bytes[-1] != 10):
		var piece = _peer.get_data(int(max(_peer.get_available_bytes(), 1)))
		if piece[0] != OK:
			return null
		bytes.append_array(piece[1])
	_inbox += bytes.get_string_from_utf8()
	var line = _inbox.left(_inbox.find("\n"))
	_inbox = _inbox.substr(line.length() + 1, _inbox.length())
	return parse_json(line)


func _hold(letters):
	for letter in keys:
		if (letter in letters) == (letter in _held):
			continue
		var event = InputEventAction.new()
		event.action = keys[letter]
		event.pressed = letter in letters
		Input.call("action_press" if event.pressed else "action_release", event.action)
		get_tree().input_event(event)
	_held = letters


# The new scene is there by the next physics frame.
func _restart(level):
	_hold("")
	get_tree().paused = false
	Engine.time_scale = 1
	get_tree().current_scene.free()
	_player = null
	_name_counts = {}
	_numbers = {}
	_last_numbers = {}
	_rows = []
	for seen in _tracked.values():
		seen.look = null
		seen.is_still = false
		seen.names = []
	seed(0)
	emit_signal("restarting")
	var path = levels[0]
	for each in levels:
		path = each if each.get_file().get_basename() == level else path
	_scene = load(path)
	get_tree().change_scene_to(_scene)


# It runs before the game's own nodes: it reports the tick that has ended, and waits for the keys of the next.
func _physics_process(_delta):
	if not is_linked:
		_record()
		_tick += 1
		return
	if _tick == -2:
		levels = [get_tree().current_scene.filename] if levels.empty() else levels
		_restart("")
		_tick = -1
		return
	if _tick == -1:
		_greet()
	else:
		_outcome = "" if _tick == 0 else _outcome
		_send(_take_frame())
	while _to_play.empty():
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
