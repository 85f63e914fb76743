import ShelfApp
import Support

extension Route {
    /// The remote control for what Shelf itself plays.
    static let player: [Route] = [
        Route("GET api/player", in: .player) { Response(try $1.remote.status().json) },
        Route("GET api/player/queue", in: .player) { Response(try $1.remote.queue(in: $0.entries()).json) },
        order("POST api/player/pause") { _, _ in .pause },
        order("POST api/player/resume") { _, _ in .resume },
        order("POST api/player/skip") { _, _ in .skip },
        order("POST api/player/back") { _, _ in .back },
        order("POST api/player/stop") { _, _ in .stop },
        order("POST api/player/seek") { request, _ in
            .seek(to: try Body(of: request).number("seconds", upTo: 10_000_000))
        },
        order("POST api/player/volume") { request, _ in
            .volume(try Body(of: request).wholeNumber("volume", in: 0...100))
        },
        order("POST api/player/shuffle") { request, _ in .shuffle(try Body(of: request).flag("shuffle")) },
        order("POST api/player/repeat") { request, _ in .repeating(try Body(of: request).choice("repeat")) },
        order("POST api/player/play") { request, desk in
            let body: Body = try Body(of: request)
            return .play(try ids(in: body, at: desk), isShuffled: try body.flag("shuffle", otherwise: false))
        },
        order("POST api/player/queue") { request, desk in
            let body: Body = try Body(of: request)
            return .add(try ids(in: body, at: desk), isNext: try body.flag("next", otherwise: false))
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

    private static func ids(in body: Body, at desk: Desk) throws -> [Int] {
        guard body.has("item") != body.has("album") else {
            throw Refusal(400, "Give either item or album, as an id. Only the library's own items can be played.")
        }
        return try body.has("item") ? [body.id("item")] : desk.music.album(ofSong: body.id("album")).songs
    }
}
