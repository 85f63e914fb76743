import Model
import Testing

@Test(arguments: ["file:///etc/passwd", "/music/a.mp3", "-o", "http://", "av://lavfi:sine"])
func whatIsNoNetworkStreamIsRefused(address: String) {
    #expect(!Address.isStream(address))
}
