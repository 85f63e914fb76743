import ShelfApp
import Support
import TextTools

extension Route {
    /// Covers and downloads.
    static let files: [Route] = [
        Route("GET api/items/*/cover", in: .picture) { request, desk in
            try .cover(width: request.number("width", in: 1...100_000) ?? 320, for: request, at: desk)
        },
        Route("GET api/items/*/files/*", in: .book) { request, desk in
            try .download(of: request.id(), format: request.parameters[1], for: request, at: desk)
        },
    ]
}

extension Response {
    /// Of the item of the first parameter.
    static func cover(width: Int, for request: Request, at desk: Desk) throws -> Response {
        let handouts: HandoutUseCases = desk.session.handouts
        let cover: HandoutUseCases.Cover = try handouts.cover(of: request.id(), width: width)
        return try unlessKept(version: cover.version, by: request) {
            guard let bytes = try handouts.jpeg(of: cover) else { throw Refusal(404, "It has no cover.") }
            return Response(bytes, type: "image/jpeg")
        }
    }

    /// It is an attachment, and `usualHeaders` put it in a sandbox, so a book in HTML never runs as a page.
    static func download(of id: Int, format: String, for request: Request, at desk: Desk) throws -> Response {
        let (handout, path, name) = try desk.session.handouts.file(of: id, format: format)
        // KOReader reads only the first name, and decodes it as it would an address.
        let plain: String = name.utf8.percentEncoded { (0x20..<0x7F).contains($0) && !#""\%+;"#.utf8.contains($0) }
        return try file(path, type: handout.mediaType, for: request)
            .with("Content-Disposition", "attachment; filename=\"\(plain)\"; filename*=UTF-8''\(name.percentEncoded)")
    }
}
