/// A request that makes no sense as it stands. The front end knows how it is written, and adds an example.
package struct Misuse: Error {
    package let reason: String
    package let remedy: String?

    package init(_ reason: String, remedy: String? = nil) {
        self.reason = reason
        self.remedy = remedy
    }
}
