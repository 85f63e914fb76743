package enum Version {
    package static let number: String = "0.2.0"
}
