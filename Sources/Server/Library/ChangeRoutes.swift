import Model
import ShelfApp
import Support

extension Route {
    /// Adding items, and taking changes back.
    static let changes: [Route] = [
        Route("POST api/songs", in: .change) { request, desk in
            let body: Body = try Body(of: request)
            let addition: Addition = try desk.session.editing.addSong(
                title: body.text("title"), artist: body.text("artist"), lyrics: body.text("lyrics"),
                tags: body.texts("tags"))
            return Response(addition.json, status: 201)
        },
        Route("POST api/books", in: .book) { try upload($0, at: $1) }.taking(upTo: .book, asUpload: true),
        Route("POST api/items/*/unfinish", in: .change) { request, desk in
            let body: Body = try Body(of: request)
            let before: BeforeFinishing = try BeforeFinishing(
                status: body.textIfGiven("status"), finished: body.textIfGiven("finished"),
                droppedTags: body.texts("tags"))
            return Response(try desk.session.finishing.unfinish(book: request.id(), to: before).json())
        },
        Route("GET api/undo", in: .lookup) { Response(["step": JSON(try $1.session.editing.lastStep()?.id)] as JSON) },
        Route("POST api/undo", in: .change) { request, desk in
            Response(try desk.session.editing.undo(step: Body(of: request).id("step")).undoneJSON)
        },
    ]

    private static func upload(_ request: Request, at desk: Desk) throws -> Response {
        guard let file = request.upload else { throw Refusal(400, "Send the book's file as the body.") }
        guard request.headers["content-type"]?.lowercased().hasPrefix("multipart/") != true else {
            throw Refusal(415, "Send the book's file itself as the body, and not in a form.")
        }
        do {
            let name: String = request.query["name"] ?? ""
            return Response(try desk.session.editing.addBook(uploaded: file, named: name).json, status: 201)
        } catch let known as KnownFile {
            return Response(known.json, status: 409)
        }
    }
}
