package server

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type metrics struct {
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
	repeats  prometheus.Counter
	handler  http.Handler
}

func newMetrics(s *server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "p3_requests_admitted",
		Help: "Requests waiting or computing now.",
	}, func() float64 { return float64(len(s.admitted)) })
	add.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "p3_requests_computing",
		Help: "Requests computing now.",
	}, func() float64 { return float64(s.turns.computing()) })
	add.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "p3_held_bytes",
		Help: "Bytes of request and reply bodies in memory now.",
	}, func() float64 { return float64(s.memory.inUse()) })
	add.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "p3_kept_bytes",
		Help: "Estimated bytes of the environments and replies that are kept for later requests.",
	}, func() float64 { return float64(s.environments.inUse() + s.replies.inUse()) })
	return &metrics{
		repeats: add.NewCounter(prometheus.CounterOpts{
			Name: "p3_repeated_requests_total",
			Help: "Requests that got a reply which had been kept.",
		}),
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "p3_requests_total",
			Help: "Finished requests. Code 499 counts those whose client left.",
		}, []string{"call", "code"}),
		seconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "p3_request_duration_seconds",
			Help:    "How long requests took, until their replies were ready.",
			Buckets: prometheus.ExponentialBuckets(0.0005, 2, 15),
		}, []string{"call"}),
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
	}
}
