extends "suite.gd"

const Code := ProwlError.Code
const Relay := preload("relay.gd")


func test_a_world_resumes_after_a_cut_with_the_same_nodes_and_every_event_once() -> void:
	await _create_fight()
	var relay := _relay()
	var world := world_node()
	world.url = relay.url
	await world.join()
	var monster := world.entity(1)
	var outages := record(world.reconnecting)
	var returns := record(world.reconnected)
	var events := record(world.event_happened)
	for cuts in 2:
		relay.cut()
		await until(func() -> bool: return returns.size() > cuts)
		var count := events.size()
		await until(func() -> bool: return events.size() > count + 3)
	check(outages.size() >= 2)
	same(world.entity(1), monster)
	for index in range(1, events.size()):
		check(events[index].kind != events[index - 1].kind, "starts and ends do not alternate")


func test_a_follower_notices_a_connection_that_has_gone_silent() -> void:
	await _create_fight()
	var relay := _relay()
	var client := ProwlClient.new(relay.url, server.key)
	var follower := ProwlFollower.new(client, world_id)
	follower.longest_silence = 0.1
	follower.start()
	await follower.ticked
	var outages := record(follower.reconnecting)
	# The probe's own connection may be among those that freeze.
	client.timeout = 1.0
	relay.freeze()
	await until(func() -> bool: return not outages.is_empty())
	same(outages[0].code, Code.DEADLINE_EXCEEDED)
	client.timeout = HANG_SECONDS
	var ticks := record(follower.ticked)
	await until(func() -> bool: return not ticks.is_empty())


func test_a_world_that_is_freed_closes_its_connections() -> void:
	await _create_fight()
	var relay := _relay()
	var world := world_node()
	world.url = relay.url
	await world.join()
	await world.ticked
	check(relay.connections() > 0)
	world.send([ProwlInputs.remove(1)])
	world.queue_free()
	await until(func() -> bool: return relay.connections() == 0)
	same((await admin.get_world({"world_id": world_id})).world.npcs, 0, "the last input was lost")


func test_inputs_whose_reply_is_lost_apply_once() -> void:
	await create(["..."], [], {"paused": true})
	var relay := _relay()
	var client := ProwlClient.new(relay.url, server.key)
	var outbox := ProwlOutbox.new(client, world_id)
	var before := await outbox.send([])
	relay.loses_next_reply = true
	var outcome := await outbox.send([ProwlInputs.spawn_player(1, Vector2i.ZERO)])
	check(not relay.loses_next_reply)
	same([outcome.failure, outcome.rejections.size()], [null, 0])
	same(outcome.accepted_inputs, before.accepted_inputs + 1)

	relay.loses_next_reply = true
	fails((await client.step({"world_id": world_id})).failure, Code.UNAVAILABLE)
	same((await client.get_world({"world_id": world_id})).world.tick, 1)


func test_a_token_that_is_refused_or_expires_is_renewed() -> void:
	await _create_fight()
	var world := world_node("stale")
	var fetched: Array[String] = []
	world.client.key_source = func() -> String:
		await get_tree().process_frame
		fetched.append(server.token(world_id, PLAYER, 600))
		return fetched[-1]
	same(await world.join(), null)
	same(fetched.size(), 1)
	world.client.key = server.token(world_id, PLAYER, 2)
	same(await world.join(), null)
	await until(func() -> bool: return fetched.size() == 2)
	var ticks := record(world.ticked)
	await until(func() -> bool: return not ticks.is_empty())

	var client := ProwlClient.new(server.url)
	client.key_source = func() -> String: return "wrong"
	fails((await client.list_worlds({})).failure, Code.UNAUTHENTICATED)


func test_a_wrong_url_or_key_fails_at_once_and_says_why() -> void:
	var relay := _relay()
	var closed := relay.url
	relay.free()
	fails(await _list(closed, ""), Code.UNAVAILABLE, "cannot connect to " + closed)
	fails(await _list("127.0.0.1:8080", ""), Code.INVALID_ARGUMENT, "url:")
	fails(await _list(server.url, "a\r\nHost: b"), Code.INVALID_ARGUMENT, "printable ASCII")
	fails(await _list(server.url, "wrong"), Code.UNAUTHENTICATED)
	same(await _list(server.url + "/", server.key + "\n"), null)


func test_tls_works_only_with_a_certificate_that_is_trusted() -> void:
	var crypto := Crypto.new()
	var key := crypto.generate_rsa(2048)
	var certificate := crypto.generate_self_signed_certificate(
		key, "CN=localhost,O=Test,C=XX", "20200101000000", "20990101000000"
	)
	var folder := ProjectSettings.globalize_path("res://")
	key.save(folder + "tls.key")
	certificate.save(folder + "tls.crt")
	var secure := Server.new(["--tls-cert", folder + "tls.crt", "--tls-key", folder + "tls.key"])
	var world := world_node(secure.key)
	world.url = secure.url.replace("127.0.0.1", "localhost")
	record(world.failed)
	Engine.print_error_messages = false
	fails(await world.join(), Code.UNAVAILABLE, "certificate")
	Engine.print_error_messages = true
	world.trusted_certificate = certificate
	same(await world.create({"map_files": {"files": [{"name": "a.txt", "text": ".."}]}}), null)
	await until(func() -> bool: return world.replica.tick > 2)
	world.leave()
	secure.stop()


func _create_fight() -> void:
	var monster := ProwlInputs.spawn_npc(1, "biter", Vector2i.ZERO)
	await create(["..."], [monster, ProwlInputs.spawn_player(PLAYER, Vector2i(1, 0))])


func _relay() -> Relay:
	var relay := Relay.new(server.url)
	add_child(relay)
	return relay


static func _list(url: String, key: String) -> ProwlError:
	return (await ProwlClient.new(url, key).list_worlds({})).failure
