import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The listener's commands.
extension Command {
    static let rooms: Command = Command(
        name: "rooms", summary: "List the live rooms of your broker.",
        details: "`config broker` chooses the broker.",
        examples: ["rooms"],
        json: #"{"results":[{"name","dj","artist","title","playing","listeners","up","down","address"}…]}"#
    ) { _, context in
        let rooms = try context.session.rooms.liveRooms()
        return Reply((rooms ?? []).json) { console in
            guard let rooms else {
                return console.notice(
                    "No broker is set. `config broker mqtt://HOST` sets one, and `join ADDRESS` needs none.")
            }
            if rooms.isEmpty { return console.notice("No rooms are open. `dj start NAME` opens one.") }
            try Table.printRows(
                rooms, [.text(atLeast: 10), .text(atLeast: 14, weight: 2), .number(), .text(atLeast: 8).optional],
                on: console
            ) { room in
                [
                    StyledText(room.name), StyledText(room.playing.map { "♪ " + $0.label } ?? "silent", .dim),
                    "\(room.listenerCount.grouped) listening", StyledText(room.host, .dim),
                ]
            }
        }
    }

    static let join: Command = Command(
        name: "join", operands: "NAME|@N|ADDRESS", takes: .text, summary: "Listen along in a room.",
        details: "You start where the DJ's track has got to, and follow every skip.",
        examples: ["join Friday Night", "join mqtt://127.0.0.1:18830/Friday"], json: nowJSON
    ) { arguments, context in
        let now = try context.session.rooms.join(arguments.text)
        return Reply(
            now.publicJSON, saying: "Joined \(now.room?.name ?? "", .bold). You can `vote up`, `vote down` or `leave`."
        )
        .staying(in: context)
    }

    static let leave: Command = Command(
        name: "leave", summary: "Leave the room.", examples: ["leave"], json: nowJSON
    ) { _, context in
        let now = try context.session.rooms.leave()
        return Reply(now.publicJSON, saying: "You have left the room.")
    }

    static let vote: Command = Command(
        name: "vote", operands: "up|down", takes: .oneOf(["up", "down"]),
        summary: "Vote on the track that is playing.",
        details: "Each listener has one vote for each track, and can change it.", examples: ["vote up"], json: nowJSON
    ) { arguments, context in
        let choice = arguments.text.lowercased()
        guard ["up", "down"].contains(choice) else { throw arguments.misuse("a vote is up or down") }
        let now = try context.session.rooms.vote(isUp: choice == "up")
        return Reply(now.publicJSON, saying: "You voted \(choice).")
    }
}
