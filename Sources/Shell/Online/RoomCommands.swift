import Model
import Rooms
import Support
import Terminal
import TextTools

/// The listener's commands.
extension Command {
    static let rooms: Command = Command(
        name: "rooms", group: .rooms, summary: "List the live rooms of your broker.",
        details: "`config broker` chooses the broker.",
        examples: ["rooms"],
        json: #"{"results":[{"name","dj","artist","title","playing","listeners","up","down","address"}…]}"#
    ) { _, context in
        let broker = try context.roomBroker()
        let rooms = try context.waiting(for: "the broker") { try broker.map { try RoomDirectory.rooms(at: $0) } ?? [] }
        context.rows.replace(with: rooms.map { .room($0.name) })
        let results: [JSON] = rooms.map { room in
            let programme = room.track?.source
            return [
                "name": JSON(room.name), "dj": JSON(room.host), "artist": JSON(programme?.song?.artist.nonEmpty),
                "title": JSON(programme?.song?.title ?? programme?.name), "playing": JSON(programme?.label),
                "listeners": JSON(room.listeners),
                "up": JSON(room.up), "down": JSON(room.down), "address": JSON(broker?.invitation(to: room.name)),
            ]
        }
        return Reply(["results": .array(results)]) { console in
            guard broker != nil else {
                return console.notice(
                    "No broker is set. `config broker mqtt://HOST` sets one, and `join ADDRESS` needs none.")
            }
            if rooms.isEmpty { return console.notice("No rooms are open. `dj start NAME` opens one.") }
            try Table.printRows(
                rooms, [.text(atLeast: 10), .text(atLeast: 14, weight: 2), .number(), .text(atLeast: 8).optional],
                on: console
            ) { room in
                [
                    StyledText(room.name), StyledText(room.track.map { "♪ " + $0.programme.label } ?? "silent", .dim),
                    "\(room.listeners.grouped) listening", StyledText(room.host, .dim),
                ]
            }
        }
    }

    static let join: Command = Command(
        name: "join", group: .rooms, operands: "NAME|@N|ADDRESS", takes: .text, summary: "Listen along in a room.",
        details: "You start where the DJ's track has got to, and follow every skip.",
        examples: ["join Friday Night", "join mqtt://127.0.0.1:18830/Friday"], json: nowJSON
    ) { arguments, context in
        let request = RoomRequest.join(try address(arguments, context), nickname: try context.nickname)
        let now = try context.waiting(for: "the room") { try context.player.send(request.forPlayer) }
        return Reply(now.publicJSON, saying: "Joined \(now.room?.name ?? "", .bold). `vote up`, `vote down`, `leave`.")
            .staying(in: context)
    }

    static let leave: Command = Command(
        name: "leave", group: .rooms, summary: "Leave the room.", examples: ["leave"], json: nowJSON
    ) { _, context in
        let now = try context.player.send(RoomRequest.leave.forPlayer)
        return Reply(now.publicJSON, saying: "You have left the room.")
    }

    static let vote: Command = Command(
        name: "vote", group: .rooms, operands: "up|down", takes: .oneOf(["up", "down"]),
        summary: "Vote on the track that is playing.",
        details: "Each listener has one vote for each track, and can change it.", examples: ["vote up"], json: nowJSON
    ) { arguments, context in
        let choice = arguments.text.lowercased()
        guard ["up", "down"].contains(choice) else { throw arguments.misuse("a vote is up or down") }
        let now = try context.player.send(RoomRequest.vote(isUp: choice == "up").forPlayer)
        return Reply(now.publicJSON, saying: "You voted \(choice).")
    }

    private static func address(_ arguments: Arguments, _ context: Context) throws -> BrokerAddress {
        let configured = try context.roomBroker()
        if arguments.text.contains("://") {
            guard var address = BrokerAddress(arguments.text), address.room != nil else {
                throw arguments.misuse(
                    "that is not a room's address", "It has the form mqtt://HOST:PORT/NAME, as `dj start` prints it.")
            }
            if let own = configured, address.user == nil,
                (own.host, own.port, own.isSecure) == (address.host, address.port, address.isSecure)
            {
                address.user = own.user
                address.password = own.password
            }
            return address
        }
        var name = arguments.text
        if let number = ResultRows.number(name), case .room(let listed) = try context.rows.row(number) { name = listed }
        guard var address = configured else {
            throw Failure(
                .notFound, "join \(name.quoted)", because: "no broker is set",
                remedy: "Give the whole address that the DJ was given, or set `config broker`.")
        }
        address.room = try RoomRequest.checked(name: name)
        return address
    }
}

extension Context {
    var nickname: String {
        get throws {
            String((try Settings(in: folder)[.nickname] ?? Environment["USER"] ?? "Someone").singleLine.prefix(40))
        }
    }

    func configuredBroker() throws -> BrokerAddress? {
        guard let text = try Settings(in: folder)[.broker] else { return nil }
        guard let address = BrokerAddress(text) else {
            throw Failure(
                .invalid, "use the broker", because: "its address is not of the form mqtt://HOST:PORT",
                remedy: "Set it again with `config broker`.")
        }
        return address
    }

    /// The broker that is set, or else the private one of this library's own room.
    fileprivate func roomBroker() throws -> BrokerAddress? {
        if let configured = try configuredBroker() { return configured }
        var own = try player.send(.now).room?.details["address"].string.flatMap(BrokerAddress.init)
        own?.host = "127.0.0.1"
        return own
    }
}
