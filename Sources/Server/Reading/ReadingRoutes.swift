import Model
import ShelfApp
import Support
import TextTools

extension Request {
    /// The book of the first parameter. Its password comes in a header, since addresses are logged.
    func remoteBook(at desk: Desk, note: Int? = nil) throws -> RemoteBook {
        try RemoteBook(
            id(), format: query["format"]?.nonEmpty.map { FileFormat($0) },
            password: headers["x-book-password"]?.percentDecoded.nonEmpty, note: note, in: desk.session)
    }
}

extension Route {
    /// A drawing may use the styles and pictures that are inside it.
    private static let drawingPolicy: String =
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox allow-downloads"

    static let reading: [Route] = [
        Route("GET api/books/*/reading", in: .book) { request, desk in
            var wish: RemoteBook.Wish = RemoteBook.Wish()
            wish.page = try request.number("page", in: Request.anyCount)
            wish.note = try request.number("note", in: Request.anyCount)
            wish.printed = request.query["printed"]?.nonEmpty
            wish.words = request.query["q"] ?? ""
            return desk.withNotices(try request.remoteBook(at: desk, note: wish.note).opening(at: wish))
        },
        Route("GET api/books/*/pages/*", in: .book) { request, desk in
            let count: Int = try request.number("limit", in: 1...RemoteBook.mostPagesAtOnce) ?? 1
            let book: RemoteBook = try request.remoteBook(at: desk)
            return Response(
                try book.pages(
                    from: request.number(at: 1), count: count, marking: request.query["q"] ?? "",
                    areBare: request.query["bare"] == "true"))
        },
        Route("GET api/books/*/hits", in: .book) { request, desk in
            guard let words = request.query["q"]?.trimmed.nonEmpty else { throw Refusal.noWords }
            let first: Int = try request.number("page", in: 1...Request.anyCount.upperBound) ?? 1
            return Response(try request.remoteBook(at: desk).hits(of: words, from: first))
        },
        Route("GET api/books/*/pages/*/image", in: .picture) { request, desk in
            let width: Int = try request.number("width", in: RemoteBook.pictureWidths) ?? 1200
            let book: RemoteBook = try request.remoteBook(at: desk)
            return try bookPicture(version: book.pictureVersion(withHighlights: true), for: request) {
                let (picture, isWhole) = try book.picture(ofPage: request.number(at: 1), width: width)
                return Response(picture.bytes, type: picture.type).with("X-Highlights", isWhole ? "all" : "some")
            }
        },
        Route("GET api/books/*/pages/*/pictures/*", in: .picture) { request, desk in
            let book: RemoteBook = try request.remoteBook(at: desk)
            return try bookPicture(version: book.pictureVersion(withHighlights: false), for: request) {
                let picture: BookPicture = try book.picture(
                    inBlock: request.number(at: 2), ofPage: request.number(at: 1))
                let response: Response = Response(picture.bytes, type: picture.type)
                guard picture.isDrawing else { return response }
                // An `img` shows an attachment, but a tab does not.
                return response.with("Content-Security-Policy", drawingPolicy).with("Content-Disposition", "attachment")
            }
        },
        Route("GET api/books/*/place", in: .book) { request, desk in
            Response(["place": try request.remoteBook(at: desk).savedPlace()?.json ?? .null])
        },
        // Not among the changes, whose threads may all be waiting for another writer.
        Route("PUT api/books/*/place", in: .book) { request, desk in
            let body: JSON = try request.json()
            let known: [TextPoint]? = body["known"].array?.compactMap { TextPoint($0) }
            guard let place = TextPoint(body), known?.count == body["known"].array?.count,
                known != nil || body["known"] == .null
            else { throw Refusal(400, "Give a page from 1 and an offset from 0, and known as a list of such places.") }
            let saved: TextPoint = try request.remoteBook(at: desk).save(place: place, over: known)
            return Response(["saved": JSON(saved == place), "place": saved.json])
        },
    ]

    private static func bookPicture(version: String?, for request: Request, _ make: () throws -> Response) throws
        -> Response
    {
        try version.map { try .unlessKept(version: $0, by: request, make) } ?? make()
    }
}
