import ShelfApp
import Support

extension Route {
    /// The remote control for what Shelf itself plays.
    static let player: [Route] = [
        Route("GET api/player", in: .player) { Response(try $1.remote.status().json) },
        Route("GET api/player/queue", in: .player) { Response(try $1.remote.queue(in: $0.entries(usually: 100)).json) },
        order("POST api/player/pause") { _, _ in .pause },
        order("POST api/player/resume") { _, _ in .resume },
        order("POST api/player/skip") { _, _ in .skip },
        order("POST api/player/back") { _, _ in .back },
        order("POST api/player/stop") { _, _ in .stop },
        order("POST api/player/seek") { request, _ in
            guard let seconds = try request.json()["seconds"].double, (0...1e7).contains(seconds) else {
                throw Refusal(400, "Give seconds as a number from 0 to 10000000.")
            }
            return .seek(to: seconds)
        },
        order("POST api/player/volume") { request, _ in
            guard let volume = try request.json()["volume"].int, (0...100).contains(volume) else {
                throw Refusal(400, "Give volume as a number from 0 to 100.")
            }
            return .volume(volume)
        },
        order("POST api/player/shuffle") { request, _ in .shuffle(try flag("shuffle", of: request)) },
        order("POST api/player/repeat") { request, _ in
            guard let mode = try request.json()["repeat"].string.flatMap(RepeatMode.init) else {
                throw Refusal(400, "Give repeat as off, one or all.")
            }
            return .repeating(mode)
        },
        order("POST api/player/play") { request, desk in
            .play(try ids(namedBy: request, at: desk), isShuffled: try flag("shuffle", of: request, otherwise: false))
        },
        order("POST api/player/queue") { request, desk in
            .add(try ids(namedBy: request, at: desk), isNext: try flag("next", of: request, otherwise: false))
        },
        order("DELETE api/player/queue") { _, _ in .clear },
        order("POST api/player/queue/*/play") { request, _ in .jump(try request.id()) },
        order("DELETE api/player/queue/*") { request, _ in .remove(try request.id()) },
    ]

    private static func order(
        _ line: String, _ read: @escaping @Sendable (Request, Desk) throws -> RemoteControl.Order
    ) -> Route {
        Route(line, in: .player) { Response(try $1.remote.carryOut(read($0, $1)).json) }
    }

    private static func ids(namedBy request: Request, at desk: Desk) throws -> [Int] {
        let body: JSON = try request.json()
        if let id = body["item"].int, id > 0, body["album"] == .null { return [id] }
        if let id = body["album"].int, id > 0, body["item"] == .null { return try desk.music.album(ofSong: id).songs }
        throw Refusal(400, "Give either item or album, as an id. Only the library's own items can be played.")
    }

    private static func flag(_ name: String, of request: Request, otherwise: Bool? = nil) throws(Refusal) -> Bool {
        let value: JSON = try request.json()[name]
        guard let flag = value == .null ? otherwise : value.bool else {
            throw Refusal(400, "Give \(name) as true or false.")
        }
        return flag
    }
}
