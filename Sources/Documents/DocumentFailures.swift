import Model
import Support
import TextTools

/// What can be wrong with a file of any format.
extension Failure {
    static func damaged(_ source: DocumentSource, because reason: String) -> Failure {
        let other = source.format == .pdf ? "a PDF viewer" : "another program"
        return Failure(
            .damaged, "read \(source.path)", because: reason,
            remedy: "Check that it opens in \(other), or get another copy.")
    }

    static func locked(_ source: DocumentSource) -> Failure {
        Failure(
            .locked, "read \(source.path)",
            because: source.password == nil
                ? "it is locked with a password" : "it is locked, and the password is wrong",
            remedy: source.password == nil
                ? "Give the password with --password." : "Give the right one with --password."
        )
    }

    static func protected(_ source: DocumentSource) -> Failure {
        Failure(
            .invalid, "read \(source.path)", because: "its text is encrypted with DRM",
            remedy: "Read it in its seller's program, or get a copy without DRM.")
    }

    static func noEngine(for source: DocumentSource) -> Failure {
        Failure(
            .invalid, "read \(source.path)", because: "Shelf does not read \(source.format) files",
            remedy: "Open it in another program.")
    }

    static func noPage(_ number: Int, in source: DocumentSource, pageCount: Int) -> Failure {
        Failure(
            .notFound, "read page \(number) of \(source.path)", because: "it has \(pageCount.counted("page"))",
            remedy: pageCount == 1 ? "Give page 1." : "Give a page from 1 to \(pageCount).")
    }

    static func noPicture(ofPage number: Int, in source: DocumentSource) -> Failure {
        Failure(
            .invalid, "draw page \(number) of \(source.path)", because: "\(source.format) has no fixed pages",
            remedy: "Read its text with `read`.")
    }
}
